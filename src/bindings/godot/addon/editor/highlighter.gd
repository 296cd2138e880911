@tool
extends EditorSyntaxHighlighter
# Colours YAML in the script editor, which has it as plain text.

# Each group is named after a colour of the editor's theme.
static var _tokens := RegEx.create_from_string(r"(?<comment>(?<!\S)#.*)"
		+ r"""|(?<string>"(\\.|[^"\\])*"|(?<!\w)'[^']*')"""
		+ r"|(?<member_variable>[\p{L}_$][\p{L}\w]*(?=:(\s|$)))"
		+ r"|(?<function>[\p{L}_][\p{L}\w]*(?=\())"
		+ r"|(?<keyword>\b(true|false|none|self|and|or|not|for|in|if)\b)"
		+ r"|(?<number>\b\d+(\.\d+)?\b)"
		+ r"|(?<text>[\p{L}_][\p{L}\w]*)")


func _get_name() -> String:
	return "YAML"


func _get_supported_languages() -> PackedStringArray:
	return ["yaml", "yml"]


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	var spans := {0: _span("symbol")}
	for token in _tokens.search_all(get_text_edit().get_line(line)):
		spans[token.get_start()] = _span(token.names.keys()[0])
		spans[token.get_end()] = _span("symbol")
	return spans


func _span(kind: String) -> Dictionary:
	var setting := "text_editor/theme/highlighting/%s_color" % kind
	return {"color": EditorInterface.get_editor_settings().get_setting(setting)}
