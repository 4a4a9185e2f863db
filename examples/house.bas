; Builds the house on the built-in site, alone or in a swarm:
;   rbsc examples/house.bas --robots 8
home_x = pos_x
home_y = pos_y

; Fetch the material that suits the last part worked on.
*fetch
stuff = LIGHT
if part == PILLAR then stuff = HEAVY
if part == FLOOR then stuff = BALANCED
if part == STAIR then stuff = TENSILE
if NOT find(stuff) then stuff = MATERIAL
if NOT find(stuff) then end
gosub *walk
if go_result != GO_ARRIVED then goto *fetch
*load
get
if units < 8 AND material(FRONT) == carrying then goto *load

; Take it to the nearest order, unless that is far from home or the way is crowded.
*deliver
if units == 0 then goto *fetch
if NOT find(ORDER) then end
dx = target_x - home_x
dy = target_y - home_y
if dx * dx + dy * dy > 210 OR bumps > 6 then goto *rest
gosub *walk
*build
if units == 0 OR order(FRONT) == PART_NONE then goto *deliver
part = order(FRONT)
bumps = 0
put
goto *build

; Wait at home for a while, out of the others' way.
*rest
if move_to(home_x, home_y, 0) then gosub *walk
if go_result == GO_FAILED then goto *rest
bumps = 0
pause = 20 + robot_id % 32
*pause
wait
pause = pause - 1
if pause > 0 then goto *pause
goto *deliver

*walk
go
if go_result == GO_MOVED then goto *walk
if go_result == GO_FAILED then bumps = bumps + 1
return
