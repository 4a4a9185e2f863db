; Go to the nearest marker of each kind in turn, looking again after every move.
*look
if find(MK_RED_CONE + (kind + robot_id) % 5) then go
if go_result != GO_MOVED then kind = kind + 1
goto *look
