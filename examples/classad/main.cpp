// Makes a job's ad, and lists the slots of a file that match it.
#include <iostream>
#include <parley/classad.hpp>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "Usage: matching-slots SLOTS_FILE REQUIREMENTS\n";
    return 2;
  }
  try {
    parley::ClassAd job;
    job.set("Owner", parley::Expression::string("ada"));
    job.set("RequestCpus", parley::Expression::integer(2));
    job.set("RequestMemory", parley::Expression::integer(1024));
    job.set("Requirements", parley::Expression::parse(argv[2]));
    std::cout << parley::format_ads({job}, parley::AdFormat::long_lines);

    const auto name = parley::Expression::parse("TARGET.Name");
    const auto spare = parley::Expression::parse("TARGET.Cpus - MY.RequestCpus");
    for (const parley::ClassAd& slot : parley::read_ads(argv[1])) {
      if (!parley::matches(job, slot)) continue;
      std::cout << parley::evaluate(name, job, slot).as_string().value_or("A slot without a name") << " has "
                << parley::evaluate(spare, job, slot).to_string() << " cores to spare\n";
    }
  } catch (const parley::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
