// The main file of a precompiled prefix, which holds only what is included ahead of it.
