; A combination lock on a hand-held brick: turn the dial to each number, and press the button.
;
;   rbsc xs safe.lsp --arena hand-held.toml

(define button 1)
(define dial 2)
(define combination '(5 -3 12))

; Shows whether the dial is left or right of its start, until the button has been pressed and let go.
(define (next-number)
  (wait-until (begin (puts (if (< (rotation dial) 0) "<    " "    >")) (touched? button)))
  (let ((number (rotation dial)))
    (wait-until (not (touched? button)))
    (write number)
    (write-char #\space)
    number))

; Takes every number before it judges, so that a wrong one gives nothing away.
(define (dialled? numbers)
  (or (null? numbers)
      (let* ((right (= (next-number) (car numbers)))
             (rest-right (dialled? (cdr numbers))))
        (and right rest-right))))

(rotation-on dial)
(write-string (if (dialled? combination) "open" "locked"))
(write-char #\newline)
; A sensor that is on drains the battery.
(rotation-off dial)
