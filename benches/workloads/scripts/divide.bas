; Division by variables: Euclid's algorithm, and digit sums in a changing base.
seed = robot_id + 1
*draw
seed = seed * 1103515245 + 12345
a = seed / 65536 % 10000 + 10001
b = 101 + robot_id % 900
base = 2 + rounds % 9
n = a
*euclid
rest = a % b
a = b
b = rest
if b != 0 then goto *euclid
common = common + a
*digits
digit_sum = digit_sum + n % base
n = n / base
if n > 0 then goto *digits
rounds = rounds + 1
goto *draw
