; Lifelong path finding: walk to a random column, then to the next. `width`, `depth` and `height` are the world's.
*pick
gosub *draw
x = number % width
gosub *draw
y = number % depth
z = 0
*plan
if move_to(x, y, z) then goto *walk
z = z + 1
if z < height then goto *plan
goto *pick
*walk
go
if has_target then goto *walk
if go_result == GO_FAILED then goto *plan
trips = trips + 1
goto *pick

*draw
state = state * 1103515245 + 12345
number = state / 65536 + 32768
return
