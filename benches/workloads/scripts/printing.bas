; Computes, and prints a line about once in ten ticks.
*loop
i = i + 1
sum = sum + i * i % 7
if i % 300 == 0 then print "i=" + i + " sum=" + sum
goto *loop
