; A first script: say hello, walk a square, and stop.
;   rbsc examples/hello.bas
print "Hello from " + pos_x + ", " + pos_y

*side
step
turn RIGHT
sides = sides + 1
print "Side " + sides + " done, now facing " + dir
if sides < 4 then goto *side

; Without `end`, the script would start again from the top.
end
