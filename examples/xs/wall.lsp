; Builds a wall with one robot, while another builds the pillars at its ends in R-BASIC.
;
;   rbsc xs wall.lsp --world site.toml

; Walks to the nearest thing of a kind. Another robot in the way means a new search.
(define (reach thing)
  (and (find thing)
       (let walk ((result (go)))
         (if (= result :go-moved)
             (walk (go))
             (or (= result :go-arrived) (reach thing))))))

(define (load-up)
  (if (and (< (units) 8) (= (material :front) :heavy))
      (begin (get) (load-up))))

(define (build)
  (if (= (units) 0)
      (if (reach :heavy) (load-up)))
  (if (and (> (units) 0) (reach :wall))
      (begin (put) (build))))

(build)

; The world moves only when this robot spends a tick.
(wait-until (or (= (orders-left) 0) (not (wait))))

(write-string "built in ")
(write (ticks))
(write-string " ticks, for ")
(write (funds))
(write-char #\newline)
