add_subdirectory(gallery)
add_subdirectory(logview)
