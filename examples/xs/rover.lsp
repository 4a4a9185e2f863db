; A rover that drives straight on, and backs off whatever it bumps into.
;
;   rbsc xs rover.lsp --png rover.png

(define (drive left right)
  (motor :a left)
  (motor :c right))

(define bumps 0)

; Reverses, then spins for a random time.
(define (back-off left right)
  (set! bumps (+ bumps 1))
  (puts "ouch ")
  (drive :back :back)
  (sleep 5)
  (drive left right)
  (sleep (+ 5 (random 8)))
  (cls)
  (drive :forward :forward))

; The later clause outranks the earlier, so a head-on bump turns the rover right.
(with-watcher (((touched? 3) (back-off :back :forward))
               ((touched? 1) (back-off :forward :back)))
  (drive :forward :forward)
  (sleep 1200))

(drive :brake :brake)
(write-string "bumps: ")
(write bumps)
(write-char #\newline)
