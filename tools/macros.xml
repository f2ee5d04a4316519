<macros>
    <token name="@TOOL_VERSION@">0.1.0</token>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">26.0</token>
    <token name="@THREADS@">--threads "\${GALAXY_SLOTS:-1}"</token>

    <xml name="about">
        <edam_topics>
            <edam_topic>topic_3127</edam_topic>
            <edam_topic>topic_0080</edam_topic>
        </edam_topics>
        <edam_operations>
            <yield/>
        </edam_operations>
        <requirements>
            <requirement type="package" version="@TOOL_VERSION@">recombtools</requirement>
            <container type="docker">localhost/recombtools:@TOOL_VERSION@</container>
        </requirements>
        <version_command>recombtools --version</version_command>
    </xml>
    <xml name="citations">
        <citations>
            <citation type="doi">10.1093/nar/gkm217</citation>
            <citation type="doi">10.1016/j.cell.2011.02.009</citation>
        </citations>
    </xml>

    <!-- Text that reaches the command line. Anything but these characters is refused, never changed in silence. -->
    <xml name="plain_text">
        <sanitizer invalid_char="">
            <valid initial="string.printable"><remove value="'"/></valid>
        </sanitizer>
        <validator type="regex" message="Use plain letters, digits and punctuation, without single quotes">^[ -&amp;(-~]*$</validator>
    </xml>

    <xml name="genome" token_label="Genome">
        <conditional name="genome">
            <param name="source" type="select" label="@LABEL@">
                <option value="history" selected="true">From the history</option>
                <option value="built_in">Built in on this server</option>
            </param>
            <when value="history">
                <param name="fasta" type="data" format="fasta,fasta.gz,genbank" label="Sequence file" help="FASTA or GenBank."/>
            </when>
            <when value="built_in">
                <param name="entry" type="select" label="Built-in genome">
                    <options from_data_table="all_fasta">
                        <validator type="no_options" message="This server has no built-in genomes: use one from the history"/>
                    </options>
                </param>
            </when>
        </conditional>
    </xml>
    <!-- Cheetah functions, since the parameters sit at different depths in different tools. -->
    <token name="@FUNCTIONS@"><![CDATA[
#def genome_path($genome)
#if $genome.source == 'history'
'$genome.fasta'#slurp
#else
'$genome.entry.fields.path'#slurp
#end if
#end def
#def model_name($model)
#if $model.source == 'history'
'$model.file'#slurp
#else
'$model.source'#slurp
#end if
#end def
#def optional($flag, $value)
#if str($value) not in ('', 'None')
$flag='$value'#slurp
#end if
#end def
    ]]></token>
    <xml name="copy_dbkey" token_genome="genome">
        <conditional name="@GENOME@.source">
            <when value="history">
                <action type="metadata" name="dbkey">
                    <option type="from_param" name="@GENOME@.fasta" param_attribute="dbkey"/>
                </action>
            </when>
            <when value="built_in">
                <action type="metadata" name="dbkey">
                    <option type="from_data_table" name="all_fasta" column="1" offset="0">
                        <filter type="param_value" ref="@GENOME@.entry" column="0"/>
                    </option>
                </action>
            </when>
        </conditional>
    </xml>
    <xml name="dbkey_of_genome">
        <actions>
            <expand macro="copy_dbkey"/>
        </actions>
    </xml>
    <xml name="aliases">
        <param argument="--aliases" type="data" format="tabular,txt" optional="true" label="Other names of chromosomes" help="Only needed if the job says that names do not match; chrIV, IV and chr4 match by themselves. Each line lists the names of one sequence."/>
    </xml>

    <xml name="rows">
        <conditional name="rows">
            <param name="kind" type="select" label="Input">
                <option value="sequences" selected="true">Sequences (FASTA or GenBank)</option>
                <option value="intervals">Regions or genes of a genome (BED or GFF3)</option>
            </param>
            <when value="sequences">
                <param name="file" type="data" format="fasta,fasta.gz,genbank" label="Sequences"/>
            </when>
            <when value="intervals">
                <param name="file" type="data" format="bed,gff3" label="Regions" help="Of GFF3, the genes are used."/>
                <expand macro="genome"/>
                <yield/>
                <expand macro="aliases"/>
            </when>
        </conditional>
    </xml>
    <token name="@ROWS@"><![CDATA['$rows.file'
        #if $rows.kind == 'intervals'
            --genome $genome_path($rows.genome)
            $optional('--aliases', $rows.aliases)
        #end if
    ]]></token>

    <xml name="option_yeast">
        <option value="yeast">yeast: break map every 50 bp (recommended for budding yeast)</option>
    </xml>
    <xml name="options_papers">
        <option value="rf-dymhc">rf-dymhc: the published yeast forest</option>
        <option value="pstnp-svm">pstnp-svm: the published yeast SVM</option>
    </xml>
    <xml name="model_source">
        <param name="source" type="select" label="Model" help="The shipped models learnt from budding yeast, and do not carry over to animals or plants.">
            <option value="history" selected="true">My own, from Train a model</option>
            <yield/>
        </param>
    </xml>
    <xml name="model_file">
        <param name="file" type="data" format="zip" label="Model file" help="No model of your own? For budding yeast, choose a shipped one above. To upload a model, set its type to zip."/>
    </xml>
    <xml name="min_ri">
        <param argument="--min-ri" type="integer" min="0" max="10" optional="true" label="Lowest reliability index for a call" help="From 0 (call everything) to 10. Empty uses the model's own: 8, or 0 for models of genes in context."/>
    </xml>
    <xml name="min_probability">
        <param argument="--min-probability" type="float" min="0" max="1" optional="true" label="Lowest probability for a hotspot" help="Empty uses the model's own, which balances false and missed hotspots."/>
    </xml>

    <xml name="limits">
        <section name="limits" title="Limit to some regions" expanded="false">
            <param argument="--regions" type="data" format="bed" optional="true" label="Use only these regions"/>
            <param argument="--exclude-regions" type="data" format="bed" optional="true" label="Leave out these regions" help="In training, leave out repeats where reads cannot be placed."/>
            <param argument="--chroms" type="text" optional="true" label="Use only these chromosomes" help="Separated by commas, as in chrI,chrV.">
                <expand macro="plain_text"/>
            </param>
            <param argument="--exclude-chroms" type="text" optional="true" label="Leave out these chromosomes">
                <expand macro="plain_text"/>
            </param>
            <expand macro="aliases"/>
        </section>
    </xml>
    <token name="@LIMITS@"><![CDATA[
        $optional('--regions', $limits.regions)
        $optional('--exclude-regions', $limits.exclude_regions)
        $optional('--chroms', $limits.chroms)
        $optional('--exclude-chroms', $limits.exclude_chroms)
        $optional('--aliases', $limits.aliases)
    ]]></token>

    <xml name="features" token_optional="false" token_first_chosen="true">
        <param argument="--features" type="select" multiple="true" optional="@OPTIONAL@" label="Features">
            <option value="gapdi:0,1" selected="@FIRST_CHOSEN@">Dinucleotides with gaps 0 and 1 (RF-DYMHC)</option>
            <option value="gapdi:2">Dinucleotides with gap 2</option>
            <option value="nc">Single bases</option>
            <option value="dnc">Dinucleotides</option>
            <option value="kmer:3">3-mers</option>
            <option value="kmer:4">4-mers</option>
            <option value="rckmer:4">4-mers, both strands pooled</option>
            <option value="rckmer:6">6-mers, both strands pooled</option>
            <option value="codon">Codons, in the frame of the first base</option>
            <option value="orf">Open reading frame: length, and GC by codon position and at the ends</option>
            <option value="eiip">Triplets weighted by electron-ion potential</option>
            <option value="psednc">Pseudo dinucleotides</option>
            <yield/>
        </param>
    </xml>
    <token name="@BREAKS@"><![CDATA[
"Recombination" here means the double-strand breaks that start meiotic recombination, not crossovers.
    ]]></token>
</macros>
