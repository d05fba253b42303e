;;; emacs_sitting.el --- Acts as a writer would  -*- lexical-binding: t; -*-
;; Writes what it saw as JSON.  test_terminal_editors.py judges that.

(require 'anon-lsp)

(defvar given (json-parse-string (getenv "SITTING") :object-type 'plist))
(defvar seen nil)

(defun see (key value) (setq seen (plist-put seen key value)))

(defun text () (buffer-substring-no-properties (point-min) (point-max)))

(defun await (what condition)
  (let ((deadline (+ (float-time) 180)))
    (while (not (funcall condition))
      (when (> (float-time) deadline) (error "No %s" what))
      (save-current-buffer (accept-process-output nil 0.05)))))

(defun settle (act)
  (let ((before anon-lsp--status))
    (funcall act)
    ;; The command loop and an idle timer do these for a person.
    (undo-boundary)
    (eglot--signal-textDocument/didChange)
    (await "new status" (lambda () (and (eq (plist-get anon-lsp--status :settled) t)
                                        (not (equal anon-lsp--status before)))))
    anon-lsp--status))

(defun underlined ()
  (when flymake-mode (flymake-start))
  (vconcat
   (cl-loop for found in (flymake-diagnostics)
            unless (string-search "[risk]" (flymake-diagnostic-text found))
            collect (buffer-substring-no-properties (flymake-diagnostic-beg found)
                                                    (flymake-diagnostic-end found)))))

(defun in-sight ()
  (if anon-lsp-mode
      (string-replace "%%" "%" (eval (cadr (cadr (assq 'anon-lsp-mode minor-mode-alist))) t))
    ""))

(defun card ()
  (when-let* ((buffer (get-buffer anon-lsp--card-buffer)))
    (buffer-local-value 'anon-lsp--card buffer)))

(defun card-after (act)
  (let ((before (plist-get (card) :id)))
    (funcall act)
    (await "card" (lambda () (and (equal (plist-get (card) :busy) "") (not (eql (plist-get (card) :id) before)))))
    (card)))

(defun strike (key)
  (with-current-buffer anon-lsp--card-buffer (call-interactively (keymap-local-lookup key))))

(defun press (key) (card-after (lambda () (strike key))))

(defun leave-card (key)
  (strike key)
  (await "closed card" (lambda () (not (card)))))

(defun review ()
  (card-after #'anon-lsp-review)
  (while (not (string-prefix-p "Small edit" (plist-get (card) :heading)))
    (press "n"))
  (see :card (with-current-buffer anon-lsp--card-buffer (text)))
  (see :refused (plist-get (card) :range))
  (see :accepted (plist-get (press "n") :range))
  (press "y")
  (see :after_accepting (text))
  (press "u")
  (see :after_undoing (text))
  (leave-card "q")
  (see :first_on_return (plist-get (card-after #'anon-lsp-review) :range))
  (leave-card "q"))

(defun sitting ()
  (see :no_profile (plist-get (settle #'anon-lsp-mode) :reason))
  (see :risk (plist-get (settle (lambda () (anon-lsp-learn (plist-get given :samples)))) :risk))
  (see :in_sight (in-sight))
  (see :underlined (underlined))

  (goto-char (1+ (plist-get given :offset)))
  (set-window-buffer nil (current-buffer))
  (eglot-hover-eldoc-function (lambda (shown &rest _) (see :hover shown)))
  (await "hover" (lambda () (plist-get seen :hover)))

  (let ((eglot-confirm-server-edits nil))
    (settle (lambda () (eglot-execute (eglot-current-server) (car (eglot-code-actions (point) (point)))))))
  (see :one_fixed (text))
  (see :risk_when_fixed (progn (card-after #'anon-lsp-fix-all)
                               (see :previewed (text))
                               (plist-get (settle (lambda () (leave-card "y"))) :risk)))
  (see :all_fixed (text))
  (settle #'undo)
  (see :undone (text))

  (anon-lsp-summary)
  (await "summary" (lambda () (get-buffer "*anon-lsp*")))
  (see :summary (with-current-buffer "*anon-lsp*" (text)))
  (see :events (with-current-buffer (jsonrpc-events-buffer (eglot-current-server)) (text)))

  (with-current-buffer (find-file-noselect "other.md")
    (text-mode)
    (see :other_is_checked (if (eglot-managed-p) t :false))
    (settle #'anon-lsp-mode))

  ;; Turning it off forgets the decisions, so the review begins afresh.
  (anon-lsp-mode -1)
  (settle #'anon-lsp-mode)
  (review)

  (anon-lsp-mode -1)
  (see :underlined_when_off (underlined))
  (see :in_sight_when_off (in-sight)))

(let ((enable-local-variables :all))
  (find-file "draft.md"))
(if (plist-get given :samples)
    (sitting)
  (condition-case failure (anon-lsp-mode)
    (user-error (see :messages (vector (error-message-string failure))))))
(let ((coding-system-for-write 'no-conversion))
  (write-region (json-serialize seen) nil (plist-get given :output)))
