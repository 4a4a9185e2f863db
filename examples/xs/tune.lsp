; Waits for the Prgm button, then plays a little tune with the lamp lit.
;
;   rbsc xs tune.lsp --press 1 --wav tune.wav

; Each note is (pitch . length), and a length of 1 is a fifth of a second.
(define question '((:Do5 . 1) (:Mi5 . 1) (:So5 . 2) (:La5 . 1) (:So5 . 1) (:Mi5 . 2) (:Re5 . 3) (:pause . 1)))
(define answer '((:Re5 . 1) (:Fa5 . 1) (:La5 . 2) (:So5 . 1) (:Re5 . 1) (:Si4 . 2) (:Do5 . 3) (:pause . 1)))

; `play` returns at once, with the notes that did not fit in one go.
(define (perform notes)
  (if (pair? notes)
      (let ((rest (play notes)))
        (wait-until (not (playing?)))
        (perform rest))))

(puts "Prgm?")
(wait-until (pressed?))
(reset-time)
(motor :b :forward)
(perform (append question answer question answer))
(motor :b :off)

(write-string "played for ")
(write (time))
(write-string " tenths of a second")
(write-char #\newline)
