fabricsim_layer(csv_reader.cpp options.cpp random.cpp text.cpp text_file.cpp value_kinds.cpp)
target_link_libraries(fabricsim_base PUBLIC fmt::fmt PRIVATE Boost::headers)
