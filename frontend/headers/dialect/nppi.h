// NPP's header or its stand-in, and what it used to declare.
#pragma clang system_header
#include_next <nppi.h>

#include <cutidy_older_npp.h>
