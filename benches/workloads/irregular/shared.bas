; All robots travel between the same few goals. `mem` holds the x and y of each.
*pick
state = state * 1103515245 + 12345
goal = (state / 65536 + 32768) % goals
x = mem[2 * goal]
y = mem[2 * goal + 1]
*plan
if NOT move_to(x, y, 0) then goto *pick
*walk
go
if go_result == GO_FAILED then goto *plan
; Near is enough: a crowd that made for one cell would jam.
if (x - pos_x) * (x - pos_x) + (y - pos_y) * (y - pos_y) > 100 then goto *walk
trips = trips + 1
goto *pick
