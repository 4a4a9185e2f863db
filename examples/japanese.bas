; 材料を運んで、家を建てます。
;   rbsc examples/japanese.bas
print "作業を始めます"

*fetch
; いちばん近い材料の山へ行き、持てるだけ持ちます。
if NOT find(MATERIAL) then end
gosub *walk
*load
get
if units < 8 AND material(FRONT) == carrying then goto *load
trips = trips + 1
if trips % 10 == 0 then print trips + "回目の運搬です（" + carrying + "）"

*deliver
; 手持ちがなくなるまで、近くの部材から順に作ります。
if units == 0 then goto *fetch
if NOT find(ORDER) then end
gosub *walk
if order(FRONT) != PART_NONE then put
goto *deliver

*walk
go
if go_result == GO_MOVED then goto *walk
return
