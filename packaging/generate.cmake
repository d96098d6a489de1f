# Has the binary `classlint` write its man page and shell completions into the folder `generated`.
file(MAKE_DIRECTORY ${generated})
execute_process(COMMAND ${classlint} manual OUTPUT_FILE ${generated}/classlint.1 COMMAND_ERROR_IS_FATAL ANY)
file(ARCHIVE_CREATE OUTPUT ${generated}/classlint.1.gz PATHS ${generated}/classlint.1 FORMAT raw COMPRESSION GZip)
foreach(shell bash zsh fish)
  execute_process(COMMAND ${classlint} completions ${shell} OUTPUT_FILE ${generated}/classlint.${shell}
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
