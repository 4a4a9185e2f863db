; Visits the five markers of the built-in site in turn, twice.
;   rbsc examples/patrol.bas

*lap
goal = MK_RED_CONE
*leg
if NOT find(goal) then end
*walk
go
if go_result == GO_MOVED then goto *walk
if go_result == GO_FAILED then goto *leg
print "Reached " + goal

; The marker constants follow each other, so adding 1 gives the next.
goal = goal + 1
if goal <= MK_PURPLE_CYLINDER then goto *leg
laps = laps + 1
if laps < 2 then goto *lap
end
