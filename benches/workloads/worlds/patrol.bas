; Visit the five markers in turn. `find` makes no search for a marker, so `go` does.
kind = robot_id
*pick
kind = kind + 1
*plan
if !find(MK_RED_CONE + kind % 5) then end
*walk
go
if go_result == GO_MOVED then goto *walk
if go_result == GO_ARRIVED then goto *pick
step
goto *plan
