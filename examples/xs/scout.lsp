; A scout that drives out of the tower's range, takes the temperature there, and brings it home.
;
;   rbsc xs scout.lsp --arena corridor.toml --png scout.png

(define (drive direction) (motor :a (motor :c direction)))

; Out of range nothing can be sent or received, so the whole trip is one call.
(define (expedition)
  (rotation-on 1)
  (drive :forward)
  (wait-until (touched? 3))
  (drive :brake)
  (let ((findings (list 'linked (linked?) 'temperature (temperature 2))))
    (drive :back)
    (wait-until (<= (rotation 1) 0))
    (drive :brake)
    (rotation-off 1)
    findings))

(define (show place findings)
  (write (cons place findings))
  (write-char #\newline))

(show 'far (expedition))
(show 'home (list 'linked (linked?) 'temperature (temperature 2)))
