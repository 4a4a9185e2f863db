; Walk to one pseudo-random column after another, whatever its height.
rng = robot_id * 7919 + 1
*pick
rng = rng * 1103515245 + 12345
x = (rng / 65536 % 256 + 256) % 256
rng = rng * 1103515245 + 12345
y = (rng / 65536 % 256 + 256) % 256
*plan
if move_to(x, y, 0) then goto *walk
if move_to(x, y, 1) then goto *walk
if move_to(x, y, 2) then goto *walk
if move_to(x, y, 3) then goto *walk
wait
goto *pick
*walk
go
if go_result == GO_MOVED then goto *walk
if go_result == GO_ARRIVED then goto *pick
step
goto *plan
