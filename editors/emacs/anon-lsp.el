;;; anon-lsp.el --- See how much your writing style gives you away  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: wp
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Once, run `anon-lsp-learn' on a folder of your earlier writing.  Then turn
;; on `anon-lsp-mode' in a draft.  The mode line shows the risk, underlines
;; show what gives you away, and `eglot-code-actions' offers fixes.

;;; Code:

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
  '((markdown-mode . "markdown") (tex-mode . "latex") (TeX-mode . "latex")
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
  (append '(:learnHint "Run M-x anon-lsp-learn on a folder of your earlier writing.")
          (default-value 'anon-lsp-settings)))

(defun anon-lsp--contact ()
  "Return the server's command, from places that the draft's folder has no say in."
  (let* ((command (default-value 'anon-lsp-command))
         (default-directory (project-root anon-lsp--project))
         (exec-path (append (seq-filter (lambda (folder) (and folder (file-name-absolute-p folder)))
                                        (default-value 'exec-path))
                            (list (expand-file-name ".local/bin"))
                            (when (file-directory-p (expand-file-name "anon_lsp" anon-lsp--checkout))
                              (list (expand-file-name ".venv/bin" anon-lsp--checkout))))))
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
  "Drop the figure when the server comes or goes, so that an old one is not shown."
  (setq anon-lsp--status nil))

(defun anon-lsp-mode-line ()
  "Return the risk, as a mode line construct."
  (let ((label (or (plist-get anon-lsp--status :label)
                   (if (eglot-managed-p) "Checking…" "Not running"))))
    (propertize (concat " anon-lsp:" (string-replace "%" "%%" label))
                'face (if (eq (plist-get anon-lsp--status :passes) t) 'success 'warning)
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
    ["Apply all safe fixes" anon-lsp-fix-all]
    ["Summary" anon-lsp-summary]
    ["Open the report" anon-lsp-report]
    ["Learn from your earlier writing" anon-lsp-learn]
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
                                 :me (if me (vector me) []))))
  (message "anon-lsp: Learning how you write…"))

(defun anon-lsp-fix-all ()
  "Apply all safe fixes, as one change to undo."
  (interactive)
  (let* ((uri (anon-lsp--draft))
         ;; The writer has just asked for this edit.
         (eglot-confirm-server-edits nil)
         (changes (plist-get (jsonrpc-request (eglot-current-server) :workspace/executeCommand
                                              (list :command "anon-lsp.fixAll" :arguments (vector uri))
                                              :timeout 3600)
                             :changes)))
    (when (> changes 0)
      (message "anon-lsp: Safe changes: %d.  One undo takes them all back." changes))))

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
         (seq-doseq (place (vconcat (plist-get summary :leakFindings) (plist-get summary :sentences)))
           (anon-lsp--insert-place place draft))
         (special-mode)
         (visual-line-mode))))))

(defun anon-lsp-report ()
  "Open the report in your browser."
  (interactive)
  (let ((uri (anon-lsp--draft)))
    (anon-lsp--execute (eglot-current-server) "openReport" (list uri))))

;;;###autoload
(defun anon-lsp-forget ()
  "Delete everything that anon-lsp has stored."
  (interactive)
  (when (yes-or-no-p "Delete your profile, settings and report? ")
    (anon-lsp--execute (anon-lsp--server) "forget" nil)))

(provide 'anon-lsp)
;;; anon-lsp.el ends here
