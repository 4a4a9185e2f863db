; Carries the assigned material to the assigned kind of part. crews.toml and swarm.toml assign them.
*fetch
if units > 0 then goto *deliver
if NOT find(assigned_mat) then end
gosub *walk
if go_result != GO_ARRIVED then goto *fetch
*load
get
if units < 8 AND material(FRONT) == carrying then goto *load

*deliver
; A part above another crew's work can only be found once that is built.
if NOT find(assigned_part) then goto *make_room
gosub *walk
*build
if units == 0 OR order(FRONT) == PART_NONE then goto *fetch
if assigned_part != PART_NONE AND order(FRONT) != assigned_part then goto *fetch
put
goto *build

*make_room
step
if check(FRONT) != EMPTY then turn RIGHT
goto *deliver

*walk
go
if go_result == GO_MOVED then goto *walk
return
