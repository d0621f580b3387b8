// The parts of CodeMirror that the editor uses. No page imports this file: export/tools.py has esbuild make
// it into runtime/editor.js when the tools are installed, and `loadLibrary` gives what it exports.
export { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
export { pythonLanguage } from "@codemirror/lang-python";
export { indentOnInput, indentService, indentUnit, syntaxHighlighting } from "@codemirror/language";
export { Compartment, EditorState, Transaction } from "@codemirror/state";
export { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
export { tagHighlighter, tags } from "@lezer/highlight";
