; Empty the nearest depot into the nearest order, over and over.
*fetch
if !find(MATERIAL) then goto *idle
gosub *walk
get
if units == 0 then goto *fetch
*deliver
if !find(ORDER) then goto *idle
gosub *walk
if order(FRONT) != PART_NONE then put else step
if units > 0 then goto *deliver
goto *fetch
*idle
wait
goto *fetch
*walk
go
if go_result == GO_MOVED then goto *walk
return
