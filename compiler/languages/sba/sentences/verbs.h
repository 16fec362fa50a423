#pragma once

#include <map>
#include <string>
#include <vector>

namespace gfc::sba {

/// Every English form of these verbs, each with the verb that it belongs to. They are plain names, and the first word
/// of a phrase changes: `jumped on`. Where two verbs share a form, it goes to the one for which it is the basic form,
/// and else to one for which it is irregular.
std::map<std::string, std::string, std::less<>> forms_of_verbs(const std::vector<std::string>& verbs);

}  // namespace gfc::sba
