# With LABRUN_STATIC, the program needs no shared library but glibc, so that one package runs on every newer Linux.
# Only the link changes: the archives come first on its line, and the shared libraries after them go unused.

# libgit2's own description stops at libssh2, and does not name what that needs.
pkg_check_modules(archives REQUIRED libgit2 libssh2 re2 libutf8proc pugixml)
set(names ${archives_STATIC_LIBRARIES})
list(REMOVE_ITEM names dl m pthread rt gpg-error gssapi_krb5)
set(archives "")
foreach(name IN LISTS names)
  find_library(${name}_archive lib${name}.a HINTS ${archives_STATIC_LIBRARY_DIRS} REQUIRED)
  list(APPEND archives "${${name}_archive}")
endforeach()

# Debian has no archive of fmt, so its functions are compiled from its headers. Nor has it one of Kerberos, which
# libgit2 calls only to log in to a server. labrun has it compare texts, and nothing else.
set(source [[
#include <fmt/format.h>
#include <cstdlib>
void* GSS_C_NT_HOSTBASED_SERVICE;
]])
foreach(name delete_sec_context display_status import_name indicate_mechs init_sec_context release_buffer release_name
    release_oid_set)
  string(APPEND source "extern \"C\" void gss_${name}() { std::abort(); }\n")
endforeach()
file(CONFIGURE OUTPUT unarchived.cpp CONTENT "${source}")
add_library(unarchived OBJECT "${CMAKE_CURRENT_BINARY_DIR}/unarchived.cpp")
target_link_libraries(unarchived PRIVATE fmt::fmt-header-only)
target_compile_options(unarchived PRIVATE -fkeep-inline-functions -fno-inline-functions-called-once -ffunction-sections)

target_link_libraries(labrun PRIVATE unarchived ${archives})
foreach(target labrun ${LABRUN_ASIO_PROBES})
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed LINKER:--gc-sections)
endforeach()

# The licences of all that is built in go with it. Each is the notice of the Debian package that holds the file.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.a
  OUTPUT_VARIABLE standard_library OUTPUT_STRIP_TRAILING_WHITESPACE)
set(built_in ${archives} "${cmark_gfm}" "${standard_library}")
foreach(header boost/version.hpp CLI/CLI.hpp fmt/format.h kainjow/mustache.hpp nlohmann/json.hpp)
  list(APPEND built_in "/usr/include/${header}")
endforeach()
execute_process(COMMAND dpkg-query --search ${built_in} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ":[^\n]*\n" ";" owners "${owners}")
foreach(package ${owners})
  file(REAL_PATH "/usr/share/doc/${package}/copyright" notice)
  install(FILES "${notice}" DESTINATION share/doc/labrun/licences RENAME "${package}")
endforeach()
# The notices refer to these for the full texts.
install(FILES
  /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/GPL-2 /usr/share/common-licenses/GPL-3
  /usr/share/common-licenses/LGPL-2.1 DESTINATION share/doc/labrun/licences)
