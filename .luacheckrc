std = "lua54"
max_line_length = 120
-- What a release recorded is never changed, and some of it is not even UTF-8.
exclude_files = { "target", "tests/compatibility" }

-- The sandbox takes these away.
not_globals = { "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage" }

-- Its job is to replace parts of the standard library.
files["src/script/sandbox/library1/prelude.lua"] = { globals = { "string", "table", "coroutine", "_G" } }
-- An annotation cannot be continued on the next line.
files["scripts/types"] = { max_comment_line_length = false }
