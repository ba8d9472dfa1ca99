# `meson compile -C build quatlight-pot` writes quatlight.pot. Each language in LINGUAS is installed.
import('i18n').gettext('quatlight',
  args: ['--from-code=UTF-8', '--keyword=_', '--keyword=N_', '--add-comments=Translators:'])
