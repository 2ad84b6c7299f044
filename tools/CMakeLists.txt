add_subdirectory(gallery)
add_subdirectory(logview)
add_subdirectory(trace)
