; Many calls of short subroutines, some of them nested.
*main
gosub *count
gosub *mix
gosub *both
gosub *count
gosub *clamp
gosub *mix
gosub *both
gosub *clamp
goto *main

*count
n = n + 1
return

*mix
x = x * 31 + n
return

*clamp
if n > 1000 then n = 0
return

*both
gosub *count
gosub *mix
return
