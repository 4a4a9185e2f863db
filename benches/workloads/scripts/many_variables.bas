; More live variables than there are registers.
*loop
a = a + b + 1
b = b + c * 3
c = c - d + a
d = d + e % 5
e = e + f - b
f = f + g * a
g = g - h + 7
h = h + j / 3
j = j + k - e
k = k + m + c
m = m + a - g
goto *loop
