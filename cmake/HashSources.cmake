# Writes to OUTPUT a string literal that changes whenever one of FILES, or SALT, does.

set(digests ${SALT})
foreach(file IN LISTS FILES)
  file(SHA1 ${file} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA1 digest ${digests})
file(WRITE ${OUTPUT} "\"${digest}\"\n")
