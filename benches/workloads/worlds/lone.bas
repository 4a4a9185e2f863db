; Fetch a unit from nearby, then walk to a far corner, on either side of a fence.
rng = robot_id * 7919 + 1
*pick
if find(MATERIAL) then gosub *walk
get
rng = rng * 1103515245 + 12345
x = (rng / 65536 % 2048 + 2048) % 2048
rng = rng * 1103515245 + 12345
y = (rng / 65536 % 2048 + 2048) % 2048
if move_to(x, y, 0) then gosub *walk else wait
goto *pick
*walk
go
if go_result == GO_MOVED then goto *walk
return
