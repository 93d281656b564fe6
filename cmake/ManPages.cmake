# Runs at install time. It writes a manual page for each program, and for each of their commands, from
# their own --help. It is given HELP2MAN, PROGRAMS and FOLDER.
file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})

function(write_page name program summary help_option)
  execute_process(COMMAND ${program} --version OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REGEX REPLACE "^[^ ]+ " "" version "${version}")
  execute_process(
    COMMAND ${HELP2MAN} --no-info "--name=${summary}" "--help-option=${help_option}"
            "--source=pegbox ${version}" ${program}
    OUTPUT_VARIABLE page COMMAND_ERROR_IS_FATAL ANY)
  string(TOUPPER ${name} title)
  string(REGEX REPLACE "\n\\.TH [^ ]+" "\n.TH ${title}" page "${page}")
  string(REGEX REPLACE "\n\\.SH NAME\n[^ ]+" "\n.SH NAME\n${name}" page "${page}")
  file(WRITE ${FOLDER}/${name}.1 "${page}.SH \"SEE ALSO\"\nThe manual in /usr/share/doc/pegbox/docs.\n")
  file(ARCHIVE_CREATE OUTPUT ${FOLDER}/${name}.1.gz PATHS ${FOLDER}/${name}.1 FORMAT raw COMPRESSION GZip)
  file(REMOVE ${FOLDER}/${name}.1)
endfunction()

foreach(program IN LISTS PROGRAMS)
  cmake_path(GET program FILENAME name)
  execute_process(COMMAND ${program} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^\n]*" summary "${help}")
  write_page(${name} ${program} "${summary}" --help)

  string(REGEX MATCH "\n(Commands|Subcommands):\n(  [^\n]*\n)+" commands "${help}")
  string(REPLACE ";" "," commands "${commands}")
  string(REGEX MATCHALL "\n  [a-z]+ [^\n]*" lines "${commands}")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "([a-z]+) +(.*)" line "${line}")
    write_page(${name}-${CMAKE_MATCH_1} ${program} "${CMAKE_MATCH_2}" "${CMAKE_MATCH_1} --help")
  endforeach()
endforeach()
