# What `cmake --install` and the wheel hold.

if(SKBUILD)
  set(bin "${SKBUILD_SCRIPTS_DIR}")
  set(share "${SKBUILD_DATA_DIR}/share")
else()
  set(bin bin)
  set(share share)
endif()

# The server links each diagnostic code to these pages. It looks for them beside the program's
# folder and in it, so they are laid out in the build tree too.
set(manual "${CMAKE_BINARY_DIR}/share/doc/torchport")
file(GLOB pages CONFIGURE_DEPENDS docs/*.md docs/*.json)
file(GLOB licenses CONFIGURE_DEPENDS packaging/licenses/*)
add_custom_target(manual ALL
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${manual}/licenses"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${pages} "${CMAKE_SOURCE_DIR}/LICENSE" "${manual}"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${licenses} "${manual}/licenses"
  VERBATIM)
add_dependencies(torchport manual)

install(TARGETS torchport DESTINATION "${bin}")
install(FILES ${pages} LICENSE DESTINATION "${share}/doc/torchport")
install(FILES ${licenses} DESTINATION "${share}/doc/torchport/licenses")

configure_file(packaging/torchport.1.in torchport.1 @ONLY)
install(FILES "${CMAKE_BINARY_DIR}/torchport.1" DESTINATION "${share}/man/man1")
install(FILES packaging/completions/torchport.bash
  DESTINATION "${share}/bash-completion/completions" RENAME torchport)
install(FILES packaging/completions/_torchport DESTINATION "${share}/zsh/site-functions")
install(FILES packaging/completions/torchport.fish DESTINATION "${share}/fish/vendor_completions.d")
# With the plugin beside the program, the two are always of one version.
install(DIRECTORY editors/neovim editors/helix DESTINATION "${share}/torchport")
