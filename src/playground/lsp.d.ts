// The little of the Language Server Protocol that the editor uses.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface Diagnostic {
  range: Range;
  severity: 1 | 2 | 3;
  code: string;
  message: string;
}

export interface CodeAction {
  title: string;
  diagnostics: Diagnostic[];
  edit: { changes: Record<string, TextEdit[]> };
}

export interface CompletionItem {
  label: string;
  detail: string | null;
  documentation?: string;
  textEdit: TextEdit;
}

export interface Answers {
  completion: { isIncomplete: boolean; items: CompletionItem[] };
  hover: { contents: { value: string }; range: Range };
  definition: { uri: string; range: Range }[];
}

/** A diagnostic with its file, and with its fixes by their files' paths. */
export interface Finding extends Diagnostic {
  path: string;
  fixes: { title: string; edits: [string, TextEdit[]][] }[];
}
