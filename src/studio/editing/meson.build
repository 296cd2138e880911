studio_sources += files(
  'advice.c',
  'desk.c',
  'drafts.c',
  'edits.c',
  'history.c',
  'likeness.c',
  'overlay.c',
  'settings.c',
  'tweaks.c',
)
