# What `cmake --install` and CPack deliver. The program finds its files relative to itself, so the layout below
# the prefix is fixed and the whole can be moved.

set(packaging "${PROJECT_SOURCE_DIR}/packaging")

add_custom_command(OUTPUT labrun.1
  COMMAND labrun __manual "${packaging}/labrun.1.in" > labrun.1
  DEPENDS labrun "${packaging}/labrun.1.in")
add_custom_target(manual ALL DEPENDS labrun.1)

# The installed lab is the repository's, but its Asio probes are prebuilt and it has no build to prepare.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lab.json)
file(READ "${PROJECT_SOURCE_DIR}/lab.json" settings)
string(REGEX REPLACE ",[ \r\n]*\"prepare\": *\\[[^]]*\\]" "" settings "${settings}")
string(REGEX REPLACE "\"\\$schema\": *\"[^\"]*\"" "\"$schema\": \"../lab.schema.json\"" settings "${settings}")
string(REGEX REPLACE "\"build\": *\\[[^]]*\\]" "\"command\": [\"{lab}/build/probes/{id}\"]" settings "${settings}")
string(REPLACE "{lab}/build/probes/" "{lab}/../../../lib/labrun/probes/" settings "${settings}")
file(WRITE "${PROJECT_BINARY_DIR}/installed/lab.json" "${settings}")

include(CMakePackageConfigHelpers)
write_basic_package_version_file(installed/labrun-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

# Libraries from outside the system's folders are still found after the install.
set_target_properties(labrun PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS labrun DESTINATION bin)
install(TARGETS labrun_clock labrun_warm DESTINATION lib/labrun)
install(TARGETS ${LABRUN_ASIO_PROBES} DESTINATION lib/labrun/probes/asio)
install(FILES "${PROJECT_BINARY_DIR}/installed/lab.json" DESTINATION share/labrun/lab)
install(DIRECTORY probes expected records DESTINATION share/labrun/lab OPTIONAL
  PATTERN __pycache__ EXCLUDE PATTERN ".*" EXCLUDE)
install(FILES "${packaging}/lab.schema.json" DESTINATION share/labrun)
install(DIRECTORY "${packaging}/cmake/" DESTINATION share/cmake/labrun)
install(FILES "${PROJECT_BINARY_DIR}/installed/labrun-config-version.cmake" DESTINATION share/cmake/labrun)
install(FILES "${packaging}/completion/labrun.bash" DESTINATION share/bash-completion/completions RENAME labrun)
install(FILES "${packaging}/completion/_labrun" DESTINATION share/zsh/site-functions)
install(FILES "${packaging}/completion/labrun.fish" DESTINATION share/fish/vendor_completions.d)
install(FILES "${PROJECT_BINARY_DIR}/labrun.1" DESTINATION share/man/man1)
install(DIRECTORY docs DESTINATION share/doc/labrun)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/labrun OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/labrun RENAME copyright)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The labrun authors")
set(CPACK_PACKAGE_DESCRIPTION
  "labrun runs small programs on real interpreters, puts their output into a\n"
  "normal form, compares it with golden files, and regenerates the articles\n"
  "that quote it.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_PACKAGE_FILE_NAME "labrun-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
include(CPack)
