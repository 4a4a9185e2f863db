; Builds the house on the built-in site, alone or in a swarm:
;   rbsc examples/house.bas --robots 8
home_x = pos_x
home_y = pos_y
part = WALL

*fetch
stuff = LIGHT
if part == PILLAR then stuff = HEAVY
if part == FLOOR then stuff = BALANCED
if part == STAIR then stuff = TENSILE
if NOT find(stuff) then goto *rest
gosub *walk
if go_result != GO_ARRIVED then goto *fetch
*load
get
if units < 8 AND material(FRONT) == stuff then goto *load

*deliver
if units == 0 then goto *fetch
gosub *choose
if NOT near then goto *rest
gosub *walk
*build
if units == 0 OR order(FRONT) == PART_NONE then goto *deliver
part = order(FRONT)
put
goto *build

; Out of the others' way, and asleep if there is still no work nearby.
*rest
if move_to(home_x, home_y, 0) then gosub *walk
if go_result == GO_FAILED then goto *deliver
gosub *choose
if near AND units > 0 then goto *deliver
end

; Aims at the nearest order, and says whether that is near home.
*choose
near = find(ORDER)
dx = target_x - home_x
dy = target_y - home_y
near = near AND dx * dx + dy * dy < 400
return

*walk
go
if go_result == GO_MOVED then goto *walk
return
