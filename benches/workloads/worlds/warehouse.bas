; Walk to one pseudo-random place in the racks after another.
rng = robot_id * 7919 + 1
*pick
rng = rng * 1103515245 + 12345
x = (rng / 65536 % 60 + 60) % 60 * 4 + 8
rng = rng * 1103515245 + 12345
y = (rng / 65536 % 240 + 240) % 240 + 8
*plan
if target_at(x, y, 1) then goto *walk
wait
goto *pick
*walk
go
if go_result == GO_MOVED then goto *walk
if go_result == GO_ARRIVED then goto *pick
step
goto *plan
