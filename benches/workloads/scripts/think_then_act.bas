; Overruns once or twice, then acts, again and again.
*start
i = 0
*think
sum = sum + i * robot_id
i = i + 1
if i < 40 + pos_x % 40 then goto *think
turn RIGHT
goto *start
