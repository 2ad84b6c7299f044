
add_subdirectory(testing)
add_subdirectory(app)
