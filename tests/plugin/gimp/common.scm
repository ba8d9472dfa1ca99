; The words that are the same in both GIMPs.
(define (top image) (car (layers image)))
(define (brighten image drawable) (enhance image drawable "rgb" "photo" 1 1))

; What the canvas shows. An export takes another path in GIMP 3, through a copy of the image.
(define (save-canvas image path)
  (let ((copy (car (gimp-image-duplicate image))))
    (gimp-image-insert-layer copy (car (gimp-layer-new-from-visible image copy "canvas")) 0 0)
    (for-each (lambda (layer) (gimp-image-remove-layer copy layer)) (cdr (layers copy)))
    (export copy path)
    (gimp-image-delete copy)))
