; Take a unit from the stack ahead, and keep dropping it behind and picking it up again.
get
turn BACK
*work
put
if robot_id % 2 == 0 then wait
get
goto *work
