
add_subdirectory(bridge)
add_subdirectory(session)
