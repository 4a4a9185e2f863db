; Ask for a walled-in stack, and for pseudo-random cells, most of them behind a wall.
rng = robot_id * 7919 + 1
*pick
rng = rng * 1103515245 + 12345
x = (rng / 65536 % 256 + 256) % 256
rng = rng * 1103515245 + 12345
y = (rng / 65536 % 256 + 256) % 256
if find(TENSILE) || target_at(128, 128, 0) then end
if move_to(x, y, 0) then go else turn RIGHT
step
goto *pick
