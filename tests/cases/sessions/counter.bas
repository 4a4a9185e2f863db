; Never acts, so the budget cuts it in mid-expression and in mid-print.
n = n + 1
if n == 900 + robot_id * 5000 then end
print "n=" + n + "/" + (n * 3 + (n % 7 - mem[63]))
mem[63] = n
