; The words that the tests use, in GIMP 3's Script-Fu.
(define (open path) (car (gimp-file-load RUN-NONINTERACTIVE path)))
(define (layers image) (vector->list (car (gimp-image-get-layers image))))
(define (save image path) (gimp-file-save RUN-NONINTERACTIVE image path))
(define export save)
(define (copy-of layer) (car (gimp-layer-copy layer)))
(define (new-group image) (car (gimp-group-layer-new image "group")))
(define (enhance image drawable mode model strength denoise)
  (plug-in-quatlight #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector drawable)
                     #:mode mode #:model model #:strength strength #:denoise denoise))
; As a filter, so that the layer's own pixels stay dark.
(define (brighten-by-hand layer)
  (gimp-drawable-append-new-filter layer "gegl:exposure" "" LAYER-MODE-REPLACE 1.0 #:exposure 3.5))
(define (batch input output format)
  (plug-in-quatlight-batch #:run-mode RUN-NONINTERACTIVE #:input input #:output output
                           #:format format))
(define (train name source dark good dark-layer good-layer overwrite)
  (plug-in-quatlight-train #:run-mode RUN-NONINTERACTIVE #:name name #:source source
                           #:dark-folder dark #:good-folder good #:dark-layer dark-layer
                           #:good-layer good-layer #:overwrite overwrite))
(define float-linear PRECISION-FLOAT-LINEAR)
(define u8-encoded PRECISION-U8-NON-LINEAR)
(define u16-encoded PRECISION-U16-NON-LINEAR)
