; Follows the outer edge of a track for two laps, and times them.
;
;   rbsc xs line-follower.lsp --arena track.toml --png laps.png

(define grey 49)

; Over the edge the sensor reads grey. White steers the robot in, and black steers it out.
(define (steer)
  (let ((error (- (light 2) grey)))
    (speed :a (- 150 (* 2 error)))
    (speed :c (+ 150 (* 2 error)))))

; A second sensor, out to the right, sees the mark beside the finishing line.
(define (at-mark?) (< (light 1) grey))

(define (race laps)
  (let ((lap 0))
    (with-watcher (((and (at-mark?) (> (time) 30))
                    (set! lap (+ lap 1))
                    (report lap)))
      ; The test runs twenty times a second.
      (wait-until (begin (steer) (= lap laps))))))

(define (report lap)
  (write-string "lap ")
  (write lap)
  (write-string ": ")
  (write (/ (time) 10))
  (write-string " s")
  (write-char #\newline)
  (reset-time))

(light-on 1)
(light-on 2)
(motor :a (motor :c :forward))
(race 2)
(motor :a (motor :c :brake))
(light-off 1)
(light-off 2)
