;;; anon-lsp.el --- See how much your writing style gives you away  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: wp
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Once, run `anon-lsp-learn' on a folder of your earlier writing.  Then turn
;; on `anon-lsp-mode' in a draft.  The mode line shows the risk, underlines
;; show what gives you away, and `anon-lsp-review' goes through it.

;;; Code:

(require 'diff-mode)
(require 'eglot)

(defgroup anon-lsp nil
  "See how much your writing style gives you away."
  :group 'text)

(defcustom anon-lsp-command '("anon-lsp" "serve" "--stdio")
  "The server and its arguments.
Values that are local to a file or a folder are ignored."
  :type '(repeat string)
  :risky t)

(defcustom anon-lsp-settings nil
  "Settings for the next server to start, such as (:quotesAreMine t)."
  :type 'plist)

(defconst anon-lsp--languages
  '((markdown-mode . "markdown") (typst-ts-mode . "typst") (typst-mode . "typst")
    (adoc-mode . "asciidoc") (tex-mode . "latex") (TeX-mode . "latex")
    (org-mode . "org") (rst-mode . "rst") (html-mode . "html")
    (message-mode . "mail") (mail-mode . "mail") (text-mode . "text"))
  "Major modes and their language ids.  The first that fits is used.")

(defconst anon-lsp--checkout
  (expand-file-name "../.." (file-name-directory (or load-file-name default-directory)))
  "The folder that holds the whole project, if this file was loaded from one.")

(defvar-local anon-lsp--status nil
  "The server's last status notification for this buffer.")

(defclass anon-lsp-server (eglot-lsp-server) ()
  :documentation "A connection to anon-lsp.")

;;;; Connecting

;; Eglot takes over every buffer of a project.  The drafts therefore make up a
;; project of their own, which only Eglot sees.
(defconst anon-lsp--project '(anon-lsp . "~/"))

(cl-defmethod project-root ((project (head anon-lsp)))
  "Return the home folder, which stands as the root of PROJECT."
  (expand-file-name (cdr project)))

(cl-defmethod project-name ((_project (head anon-lsp)))
  "Return the name of the project of drafts."
  "drafts")

(defun anon-lsp--find-project (_folder)
  "Return the project of drafts, if it is Eglot that asks."
  (and eglot-lsp-context anon-lsp--project))

(cl-defmethod eglot-initialization-options ((_server anon-lsp-server))
  "Return the settings, and how the server should tell the writer to begin."
  (append '(:showsCards t :learnHint "Run M-x anon-lsp-learn on a folder of your earlier writing.")
          (default-value 'anon-lsp-settings)))

(defun anon-lsp--contact ()
  "Return the server's command, over which the draft's folder has no say."
  (let* ((command (default-value 'anon-lsp-command))
         (windows (eq system-type 'windows-nt))
         (default-directory (project-root anon-lsp--project))
         (exec-path (append (seq-filter (lambda (folder) (and folder (file-name-absolute-p folder)))
                                        (default-value 'exec-path))
                            (list (expand-file-name ".local/bin" (and windows (getenv "USERPROFILE"))))
                            (when (file-directory-p (expand-file-name "anon_lsp" anon-lsp--checkout))
                              (list (expand-file-name (if windows ".venv/Scripts" ".venv/bin") anon-lsp--checkout))))))
    (cons (or (executable-find (car command))
              (user-error "The program %s was not found.  In the anon-lsp folder that you downloaded, \
run `pipx install .' (or `uv tool install .'), then try again" (car command)))
          (cdr command))))

(defun anon-lsp--server ()
  "Return the running server, or start it."
  (or (car (gethash anon-lsp--project eglot--servers-by-project))
      (let ((eglot-sync-connect t)
            ;; The events buffer would hold a copy of every draft.
            (eglot-events-buffer-config '(:size 0 :format full)))
        (eglot (mapcar #'car anon-lsp--languages) anon-lsp--project 'anon-lsp-server
               (anon-lsp--contact) (mapcar #'cdr anon-lsp--languages)))))

(defun anon-lsp--attach ()
  "Hand this buffer to the server."
  (unless buffer-file-name
    (user-error "Eglot needs a file name: give one with `set-visited-file-name'"))
  (unless (derived-mode-p (mapcar #'car anon-lsp--languages))
    (user-error "This is not a mode for prose: try `text-mode'"))
  (when (and (eglot-managed-p) (not (anon-lsp--attached-p)))
    (user-error "Eglot runs one server for a buffer: stop the other with `eglot-shutdown'"))
  (anon-lsp--server)
  (add-hook 'project-find-functions #'anon-lsp--find-project nil t)
  (add-hook 'eglot-managed-mode-hook #'anon-lsp--forget-status nil t)
  (eglot--maybe-activate-editing-mode))

(defun anon-lsp--detach ()
  "Take this buffer back from the server."
  (remove-hook 'project-find-functions #'anon-lsp--find-project t)
  (when (anon-lsp--attached-p)
    (eglot--signal-textDocument/didClose)
    (eglot--managed-mode-off))
  (remove-hook 'eglot-managed-mode-hook #'anon-lsp--forget-status t))

(defun anon-lsp--attached-p ()
  "Return non-nil if our server has this buffer."
  (and (eglot-managed-p) (cl-typep (eglot-current-server) 'anon-lsp-server)))

(define-advice eglot-uri-to-path (:filter-return (path) anon-lsp-decode)
  "Decode PATH for our server.
Eglot 30 loses the underlines of a file with an accent in its path."
  (if (cl-typep eglot--cached-server 'anon-lsp-server)
      (decode-coding-string path 'utf-8)
    path))

;;;; The mode line

(cl-defmethod eglot-handle-notification
  ((_server anon-lsp-server) (_method (eql anon-lsp/status)) &rest status)
  "Keep STATUS for the mode line of its buffer."
  (when-let* ((buffer (find-buffer-visiting (eglot-uri-to-path (plist-get status :uri)))))
    (with-current-buffer buffer
      (setq anon-lsp--status status)
      (force-mode-line-update))))

(cl-defmethod eglot-handle-notification
  ((_server anon-lsp-server) (_method (eql window/showMessage)) &key message &allow-other-keys)
  "Show MESSAGE without Eglot's preamble."
  (message "anon-lsp: %s" message))

(defun anon-lsp--forget-status ()
  "Drop the figure when the server comes or goes, lest an old one show."
  (setq anon-lsp--status nil))

(defun anon-lsp-mode-line ()
  "Return the risk, as a mode line construct."
  (let ((label (or (plist-get anon-lsp--status :label)
                   (if (eglot-managed-p) "Checking…" "Not running"))))
    (propertize (concat " anon-lsp:" (string-replace "%" "%%" label))
                'face (if (and (eq (plist-get anon-lsp--status :passes) t)
                               (eql (plist-get anon-lsp--status :details) 0))
                          'success
                        'warning)
                'help-echo (plist-get anon-lsp--status :headline))))

(defvar-keymap anon-lsp-mode-map
  :doc "Holds the menu of `anon-lsp-mode'.")

;;;###autoload
(define-minor-mode anon-lsp-mode
  "Show how much the style of this draft gives you away."
  :lighter (:eval (anon-lsp-mode-line))
  (if (not anon-lsp-mode)
      (anon-lsp--detach)
    ;; That is the mode of a Markdown file in plain Emacs, and Eglot refuses it.
    (when (and buffer-file-name (eq major-mode 'fundamental-mode))
      (text-mode))
    (setq anon-lsp-mode nil)
    (anon-lsp--attach)
    (setq anon-lsp-mode t)))

(easy-menu-define anon-lsp-menu anon-lsp-mode-map "The menu of `anon-lsp-mode'."
  '("Anon-lsp"
    ["Fixes for this place" eglot-code-actions]
    ["Review this draft" anon-lsp-review]
    ["Preview all small edits" anon-lsp-fix-all]
    ["Rewrite this sentence" anon-lsp-rewrite]
    ["Summary" anon-lsp-summary]
    ["Open the report" anon-lsp-report]
    ["Learn from your earlier writing" anon-lsp-learn]
    ["Add colleagues' writing" anon-lsp-add-colleagues]
    ["Add earlier posts" anon-lsp-add-published]
    ["Bring back the previous profile" anon-lsp-undo-learn]
    ["Allowed and ignored" anon-lsp-allowed]
    ["Forget everything stored" anon-lsp-forget]))

;;;; Commands

(defun anon-lsp--execute (server command arguments &optional on-result)
  "Have SERVER run COMMAND on ARGUMENTS, and call ON-RESULT with what it gives."
  (jsonrpc-async-request
   server :workspace/executeCommand
   (list :command (concat "anon-lsp." command) :arguments (vconcat arguments))
   :timeout nil
   :success-fn (or on-result #'ignore)
   :error-fn (lambda (error) (message "anon-lsp: %s" (plist-get error :message)))))

(cl-defmethod eglot-execute ((server anon-lsp-server) action)
  "Have SERVER run ACTION.
Typing does not wait for a command, as Eglot would have it."
  (let ((command (plist-get action :command)))
    (if (not (stringp command))
        (cl-call-next-method)
      (anon-lsp--execute server (string-remove-prefix "anon-lsp." command) (plist-get action :arguments)
                         (when (member command '("anon-lsp.allow" "anon-lsp.ignoreWord"))
                           (lambda (_)
                             (message "anon-lsp: That now holds in every draft.  \
M-x anon-lsp-allowed takes it back.")))))))

(defun anon-lsp--draft ()
  "Return the URI of this draft, once the server has its latest text."
  (unless (anon-lsp--attached-p)
    (user-error "This buffer is not being checked: turn on `anon-lsp-mode'"))
  (eglot--signal-textDocument/didChange)
  (plist-get (eglot--TextDocumentIdentifier) :uri))

;;;###autoload
(defun anon-lsp-learn (folder &optional others me)
  "Make your profile from FOLDER, which holds your earlier writing.
With a prefix argument, also ask for OTHERS, a folder of writing by the
people among whom you hide, and for ME, your address in a mailbox."
  (interactive
   (cons (read-file-name "Folder of your earlier writing: " nil nil t)
         (when current-prefix-arg
           (list (when (y-or-n-p "Add writing by the people among whom you hide? ")
                   (read-directory-name "Their folder: " nil nil t))
                 (read-string "Your mail address (empty if there is no mailbox): " nil t)))))
  (anon-lsp--execute (anon-lsp--server) "learn"
                     (list (expand-file-name folder)
                           (list :others (and others (expand-file-name others))
                                 :me (if me (vector me) [])))
                     (lambda (result)
                       (when (eq (plist-get result :replaced) t)
                         (message "anon-lsp: %s\nM-x anon-lsp-undo-learn brings the last profile back."
                                  (string-join (plist-get result :lines) "\n")))))
  (message "anon-lsp: Learning how you write…"))

;;;###autoload
(defun anon-lsp-add-colleagues (folder)
  "Add FOLDER, of writing by the people among whom you hide, to your profile."
  (interactive "DTheir folder: ")
  (anon-lsp--execute (anon-lsp--server) "learn" (list (list :others (expand-file-name folder)))))

;;;###autoload
(defun anon-lsp-add-published (path)
  "Judge every draft together with PATH, which your pseudonym has published.
`anon-lsp-allowed' takes that back."
  (interactive "fEarlier posts: ")
  (anon-lsp--execute (anon-lsp--server) "published" (list (expand-file-name path))))

;;;###autoload
(defun anon-lsp-undo-learn ()
  "Bring back the previous profile."
  (interactive)
  (anon-lsp--execute (anon-lsp--server) "undoLearn" nil))

;;;###autoload
(defun anon-lsp-allowed ()
  "List what is allowed or ignored in every draft, to take one entry back."
  (interactive)
  (let* ((stored (jsonrpc-request (anon-lsp--server) :workspace/executeCommand
                                  '(:command "anon-lsp.stored") :timeout nil))
         (entries (or (seq-map (lambda (entry)
                                 (list (format "%s: %s" (plist-get entry :label) (plist-get entry :text))
                                       (plist-get entry :key) (plist-get entry :text)))
                               (plist-get stored :lists))
                      (user-error "Nothing is allowed or ignored"))))
    (when-let* ((entry (assoc (completing-read "Take off the list: " entries nil t nil t) entries)))
      (anon-lsp--execute (anon-lsp--server) "unlist" (cdr entry)))))

(defun anon-lsp--on-draft (command &rest arguments)
  "Have the server run COMMAND on this draft and ARGUMENTS."
  (let ((uri (anon-lsp--draft)))
    (anon-lsp--execute (eglot-current-server) command (cons uri arguments))))

(defun anon-lsp-review ()
  "Decide on one change after another, the most urgent first."
  (interactive)
  (anon-lsp--on-draft "review"))

(defun anon-lsp-fix-all ()
  "Preview all small edits, and make those that you leave ticked."
  (interactive)
  (anon-lsp--on-draft "fixAll"))

(defun anon-lsp-rewrite ()
  "Offer rewrites of the sentence at point."
  (interactive)
  (anon-lsp--on-draft "rewrite" (eglot--pos-to-lsp-position)))

(defun anon-lsp--insert-place (place draft)
  "Insert PLACE, a leak or a sentence of the buffer DRAFT, as a link to it."
  (let ((marker (with-current-buffer draft (car (eglot-range-region (plist-get place :range) t)))))
    (insert "\n")
    (insert-text-button (plist-get place :text)
                        'follow-link t
                        'action (lambda (_) (pop-to-buffer draft) (goto-char marker)))
    (insert "\n  " (plist-get place :advice) "\n")))

(defun anon-lsp-summary ()
  "Show the verdict, your top habits, the leaks and the most revealing sentences."
  (interactive)
  (let ((uri (anon-lsp--draft))
        (draft (current-buffer)))
    (anon-lsp--execute
     (eglot-current-server) "summary" (list uri)
     (lambda (summary)
       (with-current-buffer-window "*anon-lsp*" nil nil
         (insert (string-join (append (plist-get summary :lines) nil) "\n") "\n")
         (seq-doseq (place (vconcat (plist-get summary :leakFindings) (plist-get summary :detailFindings)
                                    (plist-get summary :sentences)))
           (anon-lsp--insert-place place draft))
         (special-mode)
         (visual-line-mode))))))

(defun anon-lsp-report ()
  "Open the report in your browser."
  (interactive)
  (anon-lsp--on-draft "openReport"))

;;;###autoload
(defun anon-lsp-forget ()
  "Delete everything that anon-lsp has stored."
  (interactive)
  (when (yes-or-no-p "Delete your profile, settings, report and models? ")
    (anon-lsp--execute (anon-lsp--server) "forget" nil)))

;;;; Cards: the server's questions to the writer

(defconst anon-lsp--card-buffer "*anon-lsp review*")

(defvar-local anon-lsp--card nil "The card on show.")
(defvar-local anon-lsp--card-draft nil "The buffer that the card is about.")
(defvar-local anon-lsp--unticked nil "The numbers of the card's changes that are not wanted.")

(defvar anon-lsp--highlight nil "The overlay on the place that the card is about.")

(define-derived-mode anon-lsp-card-mode special-mode "Review"
  "A question about a draft.  It lists the keys that answer it."
  (visual-line-mode)
  (add-hook 'kill-buffer-hook (lambda () (anon-lsp--mark nil nil nil)) nil t))

(cl-defmethod eglot-handle-request
  ((_server anon-lsp-server) (_method (eql workspace/applyEdit)) &key edit &allow-other-keys)
  "Make EDIT, which the writer has just chosen, and tell the server at once."
  (let* ((eglot-confirm-server-edits nil)
         (document (plist-get (elt (plist-get edit :documentChanges) 0) :textDocument)))
    (with-current-buffer (find-buffer-visiting (eglot-uri-to-path (plist-get document :uri)))
      (eglot--apply-workspace-edit edit 'anon-lsp-review)
      (undo-boundary)
      (eglot--signal-textDocument/didChange)))
  '(:applied t))

(cl-defmethod eglot-handle-notification
  ((_server anon-lsp-server) (_method (eql anon-lsp/card)) &key uri card asked)
  "Show CARD for the draft at URI, in front if the writer ASKED for it."
  (let* ((draft (find-buffer-visiting (eglot-uri-to-path uri)))
         (buffer (get-buffer anon-lsp--card-buffer))
         (shown (and buffer (eq draft (buffer-local-value 'anon-lsp--card-draft buffer)))))
    (cond
     ((and card draft (or shown (eq asked t)))
      (with-current-buffer (get-buffer-create anon-lsp--card-buffer)
        (unless shown (anon-lsp-card-mode))
        (unless (eql (plist-get card :id) (plist-get anon-lsp--card :id))
          (setq anon-lsp--unticked nil))
        (setq anon-lsp--card card anon-lsp--card-draft draft)
        (anon-lsp--draw-card)
        (when (and (eq asked t) (not (get-buffer-window)))
          (pop-to-buffer (current-buffer) '(display-buffer-at-bottom (window-height . 0.4))))
        (anon-lsp--mark draft (plist-get card :range) (eq (window-buffer) (current-buffer)))))
     (shown (quit-windows-on buffer t)
            (when (buffer-live-p buffer) (kill-buffer buffer))))))

(defun anon-lsp--mark (draft range scroll)
  "Highlight RANGE in the buffer DRAFT, and nothing else.
With SCROLL, bring it into view."
  (when anon-lsp--highlight (delete-overlay anon-lsp--highlight))
  (when range
    (with-current-buffer draft
      (pcase-let ((`(,start . ,end) (eglot-range-region range)))
        (overlay-put (setq anon-lsp--highlight (make-overlay start end)) 'face 'highlight)
        (when-let* ((window (and scroll (get-buffer-window))))
          (set-window-point window start))))))

(defun anon-lsp--insert-pieces (pieces)
  "Insert PIECES as a line.
Changes are bracketed as in a word diff, so that no colour is needed."
  (seq-doseq (piece pieces)
    (insert (pcase piece
              (`[,text "removed"] (propertize (concat "[-" text "-]") 'face 'diff-refine-removed))
              (`[,text "added"] (propertize (concat "{+" text "+}") 'face 'diff-refine-added))
              (`[,text "here"] (propertize text 'face 'highlight))
              (`[,text ,_] text))))
  (insert "\n"))

(defun anon-lsp--draw-card ()
  "Fill this buffer with its card, and bind the card's keys."
  (let ((inhibit-read-only t)
        (card anon-lsp--card)
        (keys (define-keymap :parent anon-lsp-card-mode-map "SPC" #'anon-lsp-toggle-change))
        (others nil))
    (erase-buffer)
    (insert (propertize (string-join (remove "" (list (plist-get card :heading) (plist-get card :standing))) " · ")
                        'face 'bold)
            "\n    ")
    (anon-lsp--insert-pieces (plist-get card :sentence))
    (seq-doseq (line (plist-get card :lines)) (insert line "\n"))
    (seq-doseq (choice (plist-get card :choices))
      (let* ((key (plist-get choice :key))
             (label (concat (propertize (format "[%s]" key) 'face 'help-key-binding) " " (plist-get choice :title))))
        (keymap-set keys key (lambda () (interactive) (anon-lsp--choose choice)))
        (if (seq-empty-p (plist-get choice :pieces))
            (push label others)
          (insert label "\n    ")
          (anon-lsp--insert-pieces (plist-get choice :pieces)))))
    (insert (plist-get card :busy) "\n" (string-join (nreverse others) "  ")
            (if (seq-empty-p (plist-get card :changes)) "\n" "  [SPC] Tick or untick\n"))
    (seq-do-indexed (lambda (change number)
                      (insert (propertize (if (memql number anon-lsp--unticked) "[ ] " "[✓] ") 'anon-lsp-change number))
                      (anon-lsp--insert-pieces (plist-get change :pieces)))
                    (plist-get card :changes))
    (goto-char (point-min))
    (use-local-map keys)))

(defun anon-lsp-toggle-change ()
  "Tick or untick the change on this line."
  (interactive nil anon-lsp-card-mode)
  (when-let* ((here (pos-bol))
              (number (get-text-property here 'anon-lsp-change)))
    (setq anon-lsp--unticked (if (memql number anon-lsp--unticked)
                                 (remq number anon-lsp--unticked)
                               (cons number anon-lsp--unticked)))
    (anon-lsp--draw-card)
    (goto-char here)
    (anon-lsp--mark anon-lsp--card-draft (plist-get (elt (plist-get anon-lsp--card :changes) number) :range) t)))

(defun anon-lsp--choose (choice)
  "Answer this buffer's card with CHOICE."
  (let* ((draft anon-lsp--card-draft)
         (needs (plist-get choice :needs))
         (answer (list :card (plist-get anon-lsp--card :id) :choice (plist-get choice :name)
                       :without (vconcat anon-lsp--unticked)
                       ;; With no history, which savehist would write to disk.
                       :given (and (member needs '("text" "path"))
                                   (read-string (concat (plist-get choice :title) ": ") (plist-get choice :given) t))))
         (send (lambda () (with-current-buffer draft (anon-lsp--on-draft "decide" answer)))))
    (cond ((not (and (buffer-live-p draft) (with-current-buffer draft (anon-lsp--attached-p)))) (quit-window t))
          ((equal needs "model") (anon-lsp-add-model send))
          (t (funcall send)))))

;;;; The model that rewrites sentences

(defun anon-lsp--run-models-add (option on-done)
  "Run the program's `models add' with OPTION, and call ON-DONE with what it says.
The server itself never connects."
  (let ((said "")
        (default-directory (project-root anon-lsp--project))
        (process-environment (cons "PYTHONUTF8=1" process-environment))
        (progress "^.*: [0-9]+%\r?\n"))
    (make-process
     :name "anon-lsp models" :connection-type 'pipe :coding 'utf-8
     :command (list (car (anon-lsp--contact)) "models" "add" option)
     :filter (lambda (_ text)
               (when (string-match progress text)
                 (message "anon-lsp: %s" (string-trim (match-string 0 text))))
               (setq said (concat said (replace-regexp-in-string progress "" text))))
     :sentinel (lambda (process _)
                 (if (eql (process-exit-status process) 0)
                     (run-at-time 0 nil on-done said)
                   (message "%s" (string-trim said)))))))

;;;###autoload
(defun anon-lsp-add-model (&optional on-added)
  "Add the model that rewrites sentences, once you have seen its size.
Then call ON-ADDED."
  (interactive)
  (anon-lsp--run-models-add
   "--dry-run"
   (lambda (size)
     (when (yes-or-no-p (concat size "Add it? "))
       (anon-lsp--run-models-add "--yes" (lambda (_)
                                           (message "anon-lsp: The model is added.")
                                           (when on-added (funcall on-added))))))))

(provide 'anon-lsp)
;;; anon-lsp.el ends here
