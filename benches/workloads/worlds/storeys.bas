; Walk to one pseudo-random cell of four 128 x 128 storeys after another.
rng = robot_id * 7919 + 1
*pick
rng = rng * 1103515245 + 12345
x = (rng / 65536 % 128 + 128) % 128
rng = rng * 1103515245 + 12345
y = (rng / 65536 % 128 + 128) % 128
rng = rng * 1103515245 + 12345
z = (rng / 65536 % 4 + 4) % 4 * 4
*plan
if move_to(x, y, z) then goto *walk
wait
goto *pick
*walk
go
if go_result == GO_MOVED then goto *walk
if go_result == GO_ARRIVED then goto *pick
step
goto *plan
