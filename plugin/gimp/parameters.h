// What each procedure takes, in order, and what that means to the shared code. Scripts for GIMP
// 2.10 give arguments by position and those for GIMP 3 by name, so neither may change.
#pragma once

#include "plugin/files/batch.h"
#include "plugin/files/training_job.h"
#include "plugin/gimp/arguments.h"

namespace quatlight {

inline constexpr OptionText kInputOption = {"input", N_("Photos"),
                                            N_("The folder of photos to enhance, or one photo")};
inline constexpr OptionText kOutputOption = {
    "output", N_("Results"), N_("The folder for the results, which is made if need be")};

inline constexpr OptionText kNameOption = {"name", N_("Save as"),
                                           N_("The new model's name in the filter's list")};
inline constexpr OptionText kSourceOption = {"source", N_("Learn from"),
                                             N_("Where the examples come from")};
inline constexpr Choice kPairsSource = {"pairs", N_("Pairs of photos in two folders")};
inline constexpr Choice kLayersSource = {"layers", N_("A dark layer and my edit of it")};
inline constexpr Choice kPhotosSource = {"photos", N_("Well-lit photos alone")};
inline constexpr OptionText kDarkFolderOption = {
    "dark-folder", N_("Dark photos"), N_("The folder of dark photos, named like the good ones")};
inline constexpr OptionText kGoodFolderOption = {
    "good-folder", N_("Good photos"), N_("The folder of photos that look as you want them to")};
inline constexpr OptionText kDarkLayerOption = {"dark-layer", N_("Dark layer"),
                                                N_("The photo as it was taken")};
inline constexpr OptionText kGoodLayerOption = {"good-layer", N_("Edited layer"),
                                                N_("The same photo as you want it to look")};
inline constexpr OptionText kReplaceOption = {"overwrite", N_("Overwrite"),
                                              N_("Replace a model of the same name")};

Parameter mode_parameter();
Parameter format_parameter();
Parameter source_parameter();

std::vector<Parameter> filter_parameters();
std::vector<Parameter> batch_parameters();
std::vector<Parameter> training_parameters();

// These throw an Error that names the argument at fault.
Options filter_options(const Arguments& arguments);
BatchSettings batch_settings(const Arguments& arguments);
RetrainSettings training_settings(const Arguments& arguments);
std::filesystem::path path_argument(const Arguments& arguments, const OptionText& option);
// Layers are copied out of GIMP, so any thread may then train on them.
TrainingSource training_source(const Arguments& arguments);

// As many as GIMP's preferences allow.
int thread_count();

}  // namespace quatlight
