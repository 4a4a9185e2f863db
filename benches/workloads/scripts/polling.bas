; Reads sensors in a busy loop, waiting for something that never comes.
*poll
if check(FRONT) == MARKER then goto *found
looks = looks + 1
if material(NORTH + looks % 4) != NONE then goto *found
goto *poll
*found
end
