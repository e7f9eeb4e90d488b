// The main file of a precompiled prefix. The parser supplies its include lines.
