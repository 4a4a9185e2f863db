; Counts to `limit`, one number a tick.
n = n + 1
if n >= limit then end
wait
